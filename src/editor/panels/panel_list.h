// Every panel, in the order of the menu and of tabs. Whoever includes this defines MST_PANEL.
MST_PANEL(console)
MST_PANEL(terrain)
