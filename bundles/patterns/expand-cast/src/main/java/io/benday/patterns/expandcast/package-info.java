/** A Cast moves in front of an Expand, where it has fewer elements to convert. */
@NullMarked
package io.benday.patterns.expandcast;

import org.jspecify.annotations.NullMarked;
