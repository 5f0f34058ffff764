#pragma once

#include "effort.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/map/generate.hpp"
#include "mazekit/map/load/level_files.hpp"

namespace mazekit::tools {

struct MapCheck {
    map::LevelSearch search;
    cli::VerdictOptions reporting;
    std::string list;
    std::string since;
    unsigned effort = 1;

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

struct MapDiff {
    map::LevelSearch search;
    std::string since;
    std::string format = "text";
    std::string page;
    cli::Output output;
    bool exit_code = false;
    bool strict = false;
    unsigned effort = 1;
    unsigned jobs = default_jobs();

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

struct MapSolve {
    map::LevelSearch search;
    unsigned effort = 1;
    std::string format = "text";
    cli::Output output;
    unsigned jobs = default_jobs();

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

struct MapStats {
    map::LevelSearch search;
    std::string format = "text";
    cli::Output output;
    unsigned jobs = default_jobs();

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

struct MapDraw {
    map::LevelSearch search;
    bool solution = false;
    bool plain = false;
    bool no_marks = false;
    unsigned effort = 1;
    std::string format;
    cli::Output output;

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

struct MapInit {
    std::string folder = ".";
    std::vector<std::string> exclude;

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

struct MapGenerate {
    map::MazeRecipe recipe;
    std::size_t count = 1;
    cli::Output output;

    void declare(cli::Options& options);
    [[nodiscard]] cli::Exit run() const;
};

}  // namespace mazekit::tools
