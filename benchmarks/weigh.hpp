#pragma once

#include <string>

/// What every visitor adds up, so that each kind of property has to be read.
inline double Weigh(int Value) { return Value; }
inline double Weigh(float Value) { return Value; }
inline double Weigh(bool bValue) { return bValue; }
inline double Weigh(const std::string& Value) { return static_cast<int>(Value.size()); }
