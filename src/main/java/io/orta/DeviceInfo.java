package io.orta;

/**
 * An OpenCL device that Orta can use.
 *
 * @param index what {@link Device#openCl(int)} takes
 * @param name the device's OpenCL name
 * @param platform the name of its OpenCL platform
 * @param driver the driver's version
 * @param gpu whether it is anything but a CPU
 * @param computeUnits its cores or multiprocessors
 * @param memoryBytes the size of its memory
 */
public record DeviceInfo(
        int index, String name, String platform, String driver, boolean gpu, int computeUnits, long memoryBytes) {}
