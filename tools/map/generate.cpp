#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::tools {

void MapGenerate::declare(cli::Options& options) {
    const auto take_size = [this](const std::string& given) {
        const auto side = [](const std::string& text) {
            return static_cast<int>(
                cli::parse_count("each side of --size", text, map::MazeRecipe::smallest, limits::level_side));
        };
        const std::size_t cross = given.find_first_of("xX");
        recipe.width = side(given.substr(0, cross));
        recipe.height = side(given.substr(cross + 1));
    };
    options.custom("--size", "WxH", take_size, "In tiles; one number is a square (default: 28x32)");
    options.count("--ghosts", recipe.ghosts, 0, limits::ghosts, "How many (default: 4)");
    options.count("--seed", recipe.seed, 0, UINT64_MAX, "The same seed gives the same levels (default: 1)");
    options.count("--count", count, 1, 1'000'000, "How many levels (default: 1)");
    output.declare(options, "Write the level here, or level1.txt and on into this folder", "FILE|DIR/");
}

cli::Exit MapGenerate::run() const {
    map::MazeGenerator generator(recipe);
    if (count > 1 && output.path.empty()) throw UsageError("--count needs a folder to write into; add -o DIR/");
    if (count == 1 &&
        (output.path.empty() || is_stream(output.path) || (!output.names_folder() && output.path.ends_with(".txt")))) {
        output.deliver(cli::kinds::source, generator.next());
        return cli::Exit::ok;
    }
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= count; ++number) names.push_back("level" + std::to_string(number) + ".txt");
    for (const std::string& path : output.claim_files(names)) write_file(path, generator.next());
    cli::say("wrote " + counted(count, "level") + " into " + output.path);
    return cli::Exit::ok;
}

}  // namespace mazekit::tools
