components:
  particlefx: /fountain.particlefx
