/** The StarReLU activation: an op, its fast kernel, its vertex and its pattern. */
@NullMarked
package com.example.starrelu;

import org.jspecify.annotations.NullMarked;
