package dev.weft.bolt.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.engine.file.Reasons;

import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;

/// A server's certificate and key, for TLS 1.2 and 1.3.
public final class Tls {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);
    private static final int LARGEST_FILE = 1 << 20;

    /// How long a client that has stopped reading can hold up the closing of its connection.
    private static final long FAREWELL_MILLIS = 100;

    private final SSLContext context;

    private Tls(SSLContext context) {
        this.context = context;
    }

    /// The two may be the same file.
    ///
    /// @param certificates the server's own, then any that lead to its authority
    /// @param key unencrypted, in PKCS #8
    /// @throws IOException with a message for the operator, if a file is wrong or the two don't belong together
    public static Tls fromPem(Path certificates, Path key) throws IOException {
        List<X509Certificate> chain = readChain(certificates);
        PublicKey certified = chain.getFirst().getPublicKey();
        byte[] encoded = readKey(key);
        try {
            PrivateKey own =
                    KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(encoded));
            requirePair(own, certified);
            return new Tls(serving(own, chain));
        } catch (InvalidKeySpecException | SignatureException mismatch) {
            throw new IOException(
                    "The key in %s does not belong to the first certificate in %s. Give the key that the certificate was made for, and put the server's own certificate first."
                            .formatted(key, certificates),
                    mismatch);
        } catch (GeneralSecurityException unusable) {
            throw new IOException(
                    "The certificate in %s has a key of the kind %s. Use RSA, EC or Ed25519."
                            .formatted(certificates, certified.getAlgorithm()),
                    unusable);
        }
    }

    /// For one connection.
    public SslHandler newHandler() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        var handler = new SslHandler(engine);
        handler.setCloseNotifyFlushTimeoutMillis(FAREWELL_MILLIS);
        return handler;
    }

    /// A client that merely went away is not counted.
    public static boolean isFailedHandshake(Object event) {
        return event instanceof SslHandshakeCompletionEvent handshake && handshake.cause() instanceof SSLException;
    }

    /// The store stays in memory. JKS, and no authorities, because a PKCS #12 store and the default ones slow the
    /// start.
    private static SSLContext serving(PrivateKey own, List<X509Certificate> chain)
            throws GeneralSecurityException, IOException {
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("server", own, noPassword, chain.toArray(X509Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, noPassword);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), new TrustManager[0], null);
        return context;
    }

    private static List<X509Certificate> readChain(Path file) throws IOException {
        List<X509Certificate> chain = new ArrayList<>();
        for (MatchResult block : blocks(file)) {
            if (block.group(1).equals("CERTIFICATE")) {
                try {
                    var bytes = new ByteArrayInputStream(decode(block, file));
                    chain.add((X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(bytes));
                } catch (CertificateException damage) {
                    throw damaged(file, damage);
                }
            }
        }
        if (chain.isEmpty()) {
            throw new IOException(
                    file + " holds no certificate. Give a PEM file with the line -----BEGIN CERTIFICATE-----.");
        }
        return chain;
    }

    private static byte[] readKey(Path file) throws IOException {
        for (MatchResult block : blocks(file)) {
            if (block.group(1).equals("PRIVATE KEY")) {
                return decode(block, file);
            }
            if (block.group(1).endsWith(" PRIVATE KEY")) {
                throw new IOException(
                        "The key in %s is encrypted, or not in PKCS #8. Convert it: openssl pkey -in %1$s -out converted.pem"
                                .formatted(file));
            }
        }
        throw new IOException(
                file + " holds no private key. Give a PEM file with the line -----BEGIN PRIVATE KEY-----.");
    }

    /// Otherwise a mismatch would show only in the clients, as a failed handshake.
    private static void requirePair(PrivateKey own, PublicKey certified) throws GeneralSecurityException {
        Signature signature =
                Signature.getInstance(
                        switch (certified.getAlgorithm()) {
                            case "RSA" -> "SHA256withRSA";
                            case "EC" -> "SHA256withECDSA";
                            default -> "EdDSA";
                        });
        signature.initSign(own);
        signature.update(certified.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        signature.update(certified.getEncoded());
        if (!signature.verify(signed)) {
            throw new SignatureException("The certificate does not verify what the key signs.");
        }
    }

    private static List<MatchResult> blocks(Path file) throws IOException {
        try (var in = Files.newInputStream(file)) {
            return BLOCK.matcher(new String(in.readNBytes(LARGEST_FILE), ISO_8859_1)).results().toList();
        } catch (IOException failure) {
            throw new IOException(
                    "Cannot read %s for TLS: %s.".formatted(file.getFileName(), Reasons.of(failure)), failure);
        }
    }

    private static byte[] decode(MatchResult block, Path file) throws IOException {
        try {
            return Base64.getMimeDecoder().decode(block.group(2));
        } catch (IllegalArgumentException damage) {
            throw damaged(file, damage);
        }
    }

    private static IOException damaged(Path file, Exception cause) {
        return new IOException(file + " is damaged: a PEM block in it can't be decoded. Copy the file again.", cause);
    }
}
