// Every panel, in the order of the menu and of tabs. Whoever includes this defines MST_PANEL.
MST_PANEL(viewport)
MST_PANEL(entities)
MST_PANEL(presets)
MST_PANEL(inspector)
MST_PANEL(console)
MST_PANEL(terrain)
MST_PANEL(camera)
MST_PANEL(ray_cast)
