package io.orta.backend.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** One of OpenCL's {@code clGet...Info} functions, bound to its object. */
@FunctionalInterface
interface Info {
    int query(int parameter, long size, @Nullable Pointer value, long @Nullable [] sizeNeeded);

    default String text(int parameter) {
        return StandardCharsets.UTF_8.decode(bytes(parameter)).toString().trim();
    }

    default long number(int parameter) {
        ByteBuffer value = bytes(parameter);
        return value.capacity() == Long.BYTES ? value.getLong() : Integer.toUnsignedLong(value.getInt());
    }

    private ByteBuffer bytes(int parameter) {
        long[] size = new long[1];
        Status.check("query " + parameter, () -> query(parameter, 0, null, size));
        byte[] value = new byte[(int) Math.max(1, size[0])];
        Status.check("query " + parameter, () -> query(parameter, value.length, Pointer.to(value), null));
        return ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
    }
}
