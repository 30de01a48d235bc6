"""Starting Ursina and Panda3D: the window, devices, audio, and the ways round their traps."""
