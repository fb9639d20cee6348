/** A device that stops at the first node to give a NaN. */
@NullMarked
package com.example.nancheck;

import org.jspecify.annotations.NullMarked;
