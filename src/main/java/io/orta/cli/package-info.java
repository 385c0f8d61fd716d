/** The command line. Nothing depends on this package, and it is not part of the API. */
package io.orta.cli;
