// Specifiers, UPROPERTY, UFUNCTION, and iteration with templates.
#pragma once

#include <ureflect/describe/compare.hpp>
#include <ureflect/describe/enums.hpp>
#include <ureflect/describe/flag_operators.hpp>
#include <ureflect/describe/hash.hpp>
#include <ureflect/describe/iterate.hpp>
#include <ureflect/describe/member_macros.hpp>
#include <ureflect/describe/to_string.hpp>
