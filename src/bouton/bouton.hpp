// Bouton's public interface: this header, and the ones that it includes.
#pragma once

#include "bouton/api/bench.hpp"       // IWYU pragma: export
#include "bouton/api/catalog.hpp"     // IWYU pragma: export
#include "bouton/api/check.hpp"       // IWYU pragma: export
#include "bouton/api/guess.hpp"       // IWYU pragma: export
#include "bouton/api/judge.hpp"       // IWYU pragma: export
#include "bouton/api/period.hpp"      // IWYU pragma: export
#include "bouton/api/solve.hpp"       // IWYU pragma: export
#include "bouton/api/suite.hpp"       // IWYU pragma: export
#include "bouton/api/table.hpp"       // IWYU pragma: export
#include "bouton/api/unfinished.hpp"  // IWYU pragma: export
#include "bouton/api/value.hpp"       // IWYU pragma: export
#include "bouton/core/error.hpp"      // IWYU pragma: export
#include "bouton/core/limits.hpp"     // IWYU pragma: export
#include "bouton/core/player.hpp"     // IWYU pragma: export
