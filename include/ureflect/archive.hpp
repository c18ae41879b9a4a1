// What the formats share, and what it takes to add one: options, migration, trees, and safe files.
#pragma once

#include <ureflect/archive/files.hpp>
#include <ureflect/archive/tree_loader.hpp>
#include <ureflect/archive/tree_saver.hpp>
