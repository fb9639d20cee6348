/** A Sum of two terms becomes an Add. */
@NullMarked
package io.benday.patterns.sumtoadd;

import org.jspecify.annotations.NullMarked;
