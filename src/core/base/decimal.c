#include "core/base/decimal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_DIGITS = 6, WHOLE_DIGITS = 10 };

mst_decimal mst_decimal_of(double number) {
    mst_decimal result;
    snprintf(result.text, sizeof result.text, "%.*g", fabs(number) >= 1e5 ? WHOLE_DIGITS : USUAL_DIGITS, number);
    char *point = result.text + strspn(result.text, "-0123456789");
    if (isfinite(number) && *point && *point != 'e') {
        const char *fraction = point + strcspn(point, "0123456789");
        memmove(point + 1, fraction, strlen(fraction) + 1);
        *point = '.';
    }
    return result;
}
