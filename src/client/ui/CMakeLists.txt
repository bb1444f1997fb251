muster_module(USES gfx platform PACKAGES imgui)
