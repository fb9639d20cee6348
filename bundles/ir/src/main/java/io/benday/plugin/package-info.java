/**
 * What all plug-ins share: the service type, the registry's snapshot, and options.
 *
 * <p>Start at {@link Extension}, which says how a service is declared and found. A plug-in
 * implements one of its subtypes: {@link io.benday.op.OpDefinition}, {@link
 * io.benday.pass.Pattern}, {@link io.benday.pass.Transform}, {@link io.benday.device.Device} or a
 * {@link io.benday.device.DeviceKernel}. It declares each {@link Option} that it reads, and finds
 * the value in the session's {@link Options}. A {@link Registry} lists what is installed.
 *
 * <p>Plug-ins implement the types that are marked {@code @ConsumerType}, which gain only default
 * methods in later releases. Those marked {@code @ProviderType} are Benday's to implement, and may
 * gain any.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
