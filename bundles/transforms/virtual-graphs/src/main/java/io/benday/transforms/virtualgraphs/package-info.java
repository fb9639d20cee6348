/** Places each node on an IPU, and in a pipeline stage. */
@NullMarked
package io.benday.transforms.virtualgraphs;

import org.jspecify.annotations.NullMarked;
