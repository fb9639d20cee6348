/** A transform that shows what a model loses when its products are kept in 16 bits. */
@NullMarked
package com.example.roundproducts;

import org.jspecify.annotations.NullMarked;
