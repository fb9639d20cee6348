/** The collectives: ops that sum, scatter and gather tensors among replicas. */
@NullMarked
package io.benday.ops.collective;

import org.jspecify.annotations.NullMarked;
