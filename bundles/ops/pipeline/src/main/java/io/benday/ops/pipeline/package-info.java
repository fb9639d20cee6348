/** IpuCopy, Stash and Restore: the ops that join IPUs and pipeline stages. */
@NullMarked
package io.benday.ops.pipeline;

import org.jspecify.annotations.NullMarked;
