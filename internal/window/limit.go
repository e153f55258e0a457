package window

// LargestSide bounds the sizes and places that a script can give the window.
const LargestSide = 1 << 14
