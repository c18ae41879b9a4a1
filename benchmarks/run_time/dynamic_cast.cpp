#include "workloads.hpp"

void RunWorkloads() {
    MeasureCasts<ARoot>([](ARoot* Object) { return dynamic_cast<ACastTarget*>(Object); });
}
