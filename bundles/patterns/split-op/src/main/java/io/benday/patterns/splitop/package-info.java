/** A Split becomes one Slice for each part. */
@NullMarked
package io.benday.patterns.splitop;

import org.jspecify.annotations.NullMarked;
