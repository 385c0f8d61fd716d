package io.orta.backend.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntBiFunction;
import org.jocl.CL;

/** Hears the calls of OpenCL until it is closed, and fails some. */
final class Calls implements AutoCloseable {
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> unreleased = new TreeMap<>();

    /** The fault gives a status for a call's number and name. Cleaning up always goes through. */
    Calls(ToIntBiFunction<Integer, String> fault) {
        Status.interceptor = name -> hear(name, fault);
    }

    static Calls heard() {
        return new Calls((number, name) -> CL.CL_SUCCESS);
    }

    synchronized List<String> names() {
        return List.copyOf(names);
    }

    /** Counts, by kind, the objects that were created and not released. */
    synchronized Map<String, Integer> unreleased() {
        unreleased.values().removeIf(count -> count == 0);
        return Map.copyOf(unreleased);
    }

    @Override
    public void close() {
        Status.interceptor = null;
    }

    private synchronized int hear(String name, ToIntBiFunction<Integer, String> fault) {
        String kind = name.replaceAll("clCreate|clRelease|WithSource", "").replace("MemObject", "Buffer");
        if (name.startsWith("clRelease")) {
            unreleased.merge(kind, -1, Integer::sum);
            return CL.CL_SUCCESS;
        }
        if (name.equals(Context.LAST_FINISH)) {
            return CL.CL_SUCCESS;
        }
        int status = fault.applyAsInt(names.size(), name);
        names.add(name);
        if (status == CL.CL_SUCCESS && name.startsWith("clCreate")) {
            unreleased.merge(kind, 1, Integer::sum);
        }
        return status;
    }
}
