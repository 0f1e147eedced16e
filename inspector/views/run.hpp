// What a panel may read of a run for itself, with no view in between: the const History, what each machine is called,
// and how long it has stayed. All of that is a look-up. Whatever has to search or count belongs in a view of its own.
#pragma once

#include "history/history.hpp"
#include "history/labels.hpp"
#include "history/stays.hpp"
