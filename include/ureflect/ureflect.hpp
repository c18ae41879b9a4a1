// The everyday header: declaring, iterating, run-time types and objects.
#pragma once

#include <ureflect/object.hpp>
