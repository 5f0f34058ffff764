#pragma once

#include "mazekit/runtime/random.hpp"
