/**
 * The typed errors that Benday throws. All are unchecked, and extend {@link BendayException}. Their
 * messages are written for users, and may be reworded in any release, so tell errors apart by type.
 *
 * <ul>
 *   <li>{@link InvalidInputException}: mend the call, its data or its options.
 *   <li>{@link InvalidModelException}: mend the model.
 *   <li>{@link UnsupportedModelException}: install a plug-in, or raise a limit.
 *   <li>{@link RunCancelledException}: the run was stopped on request.
 *   <li>{@link NonFiniteLossException}: training has diverged.
 *   <li>{@link RunFailedException}: memory ran out, or a plug-in or a device failed.
 * </ul>
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.error;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
