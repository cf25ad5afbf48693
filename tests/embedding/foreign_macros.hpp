// Macros that users have, and that MinGW's <windows.h> does not define. The standard headers come first,
// since libstdc++ does not expect min and max.
#pragma once

#include <bits/stdc++.h>

// Microsoft's <windows.h>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define small char

// Qt
#define slots
#define signals public
#define emit
#define foreach(variable, container) for (variable : container)
#define forever for (;;)
