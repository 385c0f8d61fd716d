package io.orta.data;

/** Input that Orta refuses. The message is one line that names the cause and the place. */
public final class BadInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** Creates a refusal with a message for the user. */
    public BadInputException(String message) {
        super(message);
    }

    /** Creates a refusal with a message for the user and the failure behind it. */
    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
