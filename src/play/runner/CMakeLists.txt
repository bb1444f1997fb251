muster_module(USES bot)
