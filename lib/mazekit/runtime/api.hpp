#pragma once

/// Marks what libmazekit exports; the rest of it is hidden. The runtime's own library exports only its C API.
#if defined(__ELF__) && !defined(MAZEKIT_RUNTIME_EXPORTS)
#define MAZEKIT_API [[gnu::visibility("default")]]
#else
#define MAZEKIT_API
#endif
