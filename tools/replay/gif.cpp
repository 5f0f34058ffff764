#include "gif.hpp"

#include "gif_encoder.hpp"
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

    GifEncoder gif(raster.width(), raster.height(), raster.palette());
    replay::Playback playback(game, replay.script);
    for (sim::Tick tick = excerpt.from, frames = 0;; tick = std::min(tick + every, last)) {
        replay::play_out(playback, nullptr, tick);
        const std::vector<std::uint8_t>& pixels = raster.paint(playback.match().picture());
        // In hundredths of a second, which average a tick's 45 ms.
        gif.add(pixels, tick == last ? 150 : 4 + static_cast<int>(frames++ % 2));
        if (tick == last) return gif.finish();
    }
}

}  // namespace mazekit::tools
