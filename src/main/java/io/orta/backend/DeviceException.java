package io.orta.backend;

/** A device is missing, or failed. The message is one line. */
public final class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure with a message for the user. */
    public DeviceException(String message) {
        super(message);
    }

    /** Creates a failure with a message for the user and the failure behind it. */
    public DeviceException(String message, Throwable cause) {
        super(message, cause);
    }
}
