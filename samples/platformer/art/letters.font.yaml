font: letters.fnt
