package io.orta.backend.opencl;

import io.orta.data.Packing;
import io.orta.exact.Geometry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A file under kernels/, with the macros that specialise it. */
record Program(String file, Map<String, Integer> macros) {
    private static final String INCLUDE = "#include \"";

    Program with(String macro, int value) {
        Map<String, Integer> more = new HashMap<>(macros);
        more.put(macro, value);
        return new Program(file, Map.copyOf(more));
    }

    /** Returns this program for a geometry's distances. */
    Program measuring(Geometry geometry) {
        return geometry.isSquared() ? this : with("MANHATTAN", 1);
    }

    /** Returns this program for rows that lie so, as kernels/stored.cl reads them. */
    Program reading(Packing packing) {
        int encoding =
                switch (packing.encoding()) {
                    case FLOAT32 -> 0;
                    case FLOAT16 -> 1;
                    case UINT8 -> 2;
                    case INT8 -> 3;
                    case UINT16 -> 4;
                    case INT16 -> 5;
                };
        return packing.equals(Packing.NONE) ? this : with("ENCODING", encoding).with("ROW_GAP", packing.gap());
    }

    /** Returns this program for float64 rows, which it rounds as it reads them. */
    Program readingDoubles() {
        return with("ENCODING", 6);
    }

    /** Returns a macro's value, which is 0 where it is not defined. */
    int macro(String name) {
        return macros.getOrDefault(name, 0);
    }

    /** Returns the source with each include expanded once, since a driver cannot read them from the jar. */
    String source() {
        StringBuilder source = new StringBuilder();
        expand(file, new HashSet<>(), source);
        return source.toString();
    }

    String options() {
        return new TreeMap<>(macros)
                .entrySet().stream()
                        .map(macro -> " -D" + macro.getKey() + "=" + macro.getValue())
                        .collect(Collectors.joining("", "-cl-std=CL1.2 -w", ""));
    }

    private static void expand(String name, Set<String> included, StringBuilder source) {
        if (!included.add(name)) {
            return;
        }
        String text = read(name);
        int copied = 0;
        for (int start = text.indexOf(INCLUDE); start >= 0; start = text.indexOf(INCLUDE, copied)) {
            int end = text.indexOf('"', start + INCLUDE.length());
            source.append(text.substring(copied, start));
            expand(text.substring(start + INCLUDE.length(), end), included, source);
            copied = end + 1;
        }
        source.append(text.substring(copied));
    }

    private static String read(String name) {
        try (InputStream stream = Program.class.getResourceAsStream("/io/orta/kernels/" + name)) {
            return new String(Objects.requireNonNull(stream, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
