// A number for a message, written as a game's files would have it, whatever locale the program has set.
#pragma once

typedef struct mst_decimal {
    char text[40];
} mst_decimal;

// As "%g" gives it in the C locale, but with every digit of a whole number that is not huge.
mst_decimal mst_decimal_of(double number);
