/** The com.microsoft ops of optimised transformers. */
@NullMarked
package io.benday.ops.microsoft;

import org.jspecify.annotations.NullMarked;
