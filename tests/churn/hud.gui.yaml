script: /hud.gui_script
