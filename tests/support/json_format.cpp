#include <ureflect/json.hpp>

#include "formats.hpp"

const FFormat Json{"JSON", &ToJson<FValueRef>, &FromJson<std::string, const FValueRef&>, &SaveJsonFile<FValueRef>,
                   &LoadJsonFile<const FValueRef&>};
