# The toolchain for Windows x64, from Linux.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# As much stack as on Linux, which the limits on depth allow for.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--stack,8388608)
