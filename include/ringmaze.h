#include "ringmaze_bind.h"
