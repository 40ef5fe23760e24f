# All that building Bouton needs, from conda-forge and without root. docs/installing.md says how.
name: bouton
channels: [conda-forge]
dependencies:
  - cxx-compiler
  # A later one marks the program for newer processors, and auditwheel then refuses the wheel.
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - nodejs
  - pip
  - cli11
  - fmt
  - icu
  - libboost-headers
  - libhwy
  - nlohmann_json
  - xxhash
  - zlib
  - z3-solver
