/** Two forward slices in a row become one. */
@NullMarked
package io.benday.patterns.mergeslices;

import org.jspecify.annotations.NullMarked;
