muster_module(USES bot store)
