muster_module(USES match)
