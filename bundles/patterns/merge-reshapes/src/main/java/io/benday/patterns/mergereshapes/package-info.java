/** Makes a chain of reshaping ops one Reshape. */
@NullMarked
package io.benday.patterns.mergereshapes;

import org.jspecify.annotations.NullMarked;
