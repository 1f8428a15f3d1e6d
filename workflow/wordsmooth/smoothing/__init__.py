"""Word smoothing (Fukumoto and Suzuki), a function per step."""
