/** The ops of PopART's domain, ai.graphcore. */
@NullMarked
package io.benday.ops.graphcore;

import org.jspecify.annotations.NullMarked;
