muster_module(USES scene)
