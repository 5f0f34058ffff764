#include "gif.hpp"

#include <cgif.h>

#include <memory>

#include "mazekit/core/error.hpp"
#include "mazekit/draw/raster.hpp"

namespace mazekit::tools {

std::string replay_gif(const sim::Game& game, const replay::Replay& replay, draw::Excerpt excerpt, int every) {
    constexpr double most_pixels = 2e10;
    const sim::Tick last = std::min(excerpt.to, replay.ticks);
    draw::Raster raster(draw::Board(*replay.script.level, draw::longest_animated_side));
    if (static_cast<double>(last - excerpt.from) / every * raster.width() * raster.height() > most_pixels) {
        throw UsageError("the GIF would be over the limit of 20,000 million pixels; use --from, --to or --every");
    }

    std::string bytes;
    std::vector<std::uint8_t> palette = raster.palette();
    CGIF_Config config{};
    config.pGlobalPalette = palette.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.size() / 3);
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(raster.width());
    config.height = static_cast<std::uint16_t>(raster.height());
    config.pContext = &bytes;
    config.pWriteFn = [](void* to, const std::uint8_t* data, std::size_t size) {
        static_cast<std::string*>(to)->append(data, data + size);
        return 0;
    };
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);

    replay::Playback playback(game, replay.script);
    bool is_whole = gif != nullptr;
    for (sim::Tick tick = excerpt.from, frames = 0; is_whole; tick = std::min(tick + every, last)) {
        replay::play_out(playback, nullptr, tick);
        CGIF_FrameConfig frame{};
        frame.pImageData = raster.paint(playback.match().picture()).data();
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        frame.delay = tick == last ? 150 : 4 + frames++ % 2;  // hundredths of a second, which average a tick's 45 ms
        is_whole = cgif_addframe(gif.get(), &frame) == CGIF_OK;
        if (tick == last) break;
    }
    if (!is_whole || cgif_close(gif.release()) != CGIF_OK) throw UsageError("the GIF could not be encoded");
    return bytes;
}

}  // namespace mazekit::tools
