package dev.weft.cypher.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/// A password, salted and hashed with PBKDF2-HMAC-SHA256. Once it has seen the right password it also keeps a quick
/// digest of that, in memory only, so that a pool's connections don't each pay for the slow hash.
final class PasswordHash {
    private static final int SHORTEST = 8;
    private static final int LONGEST = 1024;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final String SCHEME = "pbkdf2-sha256";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final int iterations;
    private final byte[] salt;
    private final byte[] hash;
    private volatile byte @Nullable [] knownDigest;

    private PasswordHash(int iterations, byte[] salt, byte[] hash) {
        this.iterations = iterations;
        this.salt = salt;
        this.hash = hash;
    }

    /// Slow. It fails for a password that is too short or too long.
    static PasswordHash of(String password, int iterations) {
        int length = password.codePointCount(0, password.length());
        if (length < SHORTEST || length > LONGEST) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "A password must be at %s characters."
                            .formatted(length < SHORTEST ? "least " + SHORTEST : "most " + LONGEST));
        }
        byte[] salt = random(SALT_BYTES);
        var made = new PasswordHash(iterations, salt, derive(password, salt, iterations));
        made.knownDigest = made.digest(password);
        return made;
    }

    /// One that no password matches, and that takes as long as any to say so.
    static PasswordHash decoy(int iterations) {
        return new PasswordHash(iterations, random(SALT_BYTES), random(HASH_BYTES));
    }

    static PasswordHash decode(String stored) {
        String[] fields = stored.split(":", -1);
        return new PasswordHash(
                Integer.parseInt(fields[1]), HexFormat.of().parseHex(fields[2]), HexFormat.of().parseHex(fields[3]));
    }

    String encode() {
        return String.join(
                ":",
                SCHEME,
                Integer.toString(iterations),
                HexFormat.of().formatHex(salt),
                HexFormat.of().formatHex(hash));
    }

    /// Quick, and salted.
    byte[] digest(String password) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(salt);
            return sha.digest(password.getBytes(UTF_8));
        } catch (GeneralSecurityException absent) {
            throw new IllegalStateException(absent);
        }
    }

    /// Whether the password has been found right before. Quick.
    boolean knows(String password) {
        return MessageDigest.isEqual(digest(password), knownDigest);
    }

    /// Slow.
    boolean matches(String password) {
        boolean right = MessageDigest.isEqual(hash, derive(password, salt, iterations));
        if (right) {
            knownDigest = digest(password);
        }
        return right;
    }

    private static byte[] derive(String password, byte[] salt, int iterations) {
        try {
            var key = new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BYTES * Byte.SIZE);
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(key).getEncoded();
        } catch (GeneralSecurityException absent) {
            throw new IllegalStateException(absent);
        }
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
