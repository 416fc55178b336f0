const IMPORTS = {
  'com.fasterxml.jackson.databind': 'ObjectMapper',
  'com.fasterxml.jackson.annotation': 'JsonProperty JsonTypeInfo JsonIgnore',
  'com.google.gson': 'Gson',
  'com.acme': 'Magic Remote Library Base',
  'jakarta.persistence': 'Entity Id MappedSuperclass Column Table Enumerated',
  'jakarta.enterprise.context': 'ApplicationScoped',
  'jakarta.ws.rs': 'GET Path PathParam',
  'java.io': 'Serializable IOException',
  'java.lang.reflect': 'Field Method Proxy InvocationHandler',
  'java.util': 'List ArrayList Map HashMap Optional',
  'java.util.function': 'Function Supplier Consumer',
  'javax.script': 'ScriptEngine',
  lombok: 'Data Getter Setter NonNull RequiredArgsConstructor AllArgsConstructor',
  'org.aspectj.lang.annotation': 'Aspect Around',
  'org.jspecify.annotations': 'Nullable NullMarked',
  'org.springframework.boot.autoconfigure': 'SpringBootApplication',
  'org.mapstruct': 'Mapper',
  'org.slf4j': 'Logger LoggerFactory',
  'org.springframework.beans.factory.annotation': 'Autowired Qualifier Value',
  'org.springframework.boot.context.properties': 'ConfigurationProperties',
  'org.springframework.cache.annotation': 'Cacheable',
  'org.springframework.context.annotation': 'Bean Configuration Lazy PropertySource',
  'org.springframework.data.jpa.repository': 'JpaRepository',
  'org.springframework.stereotype': 'Service',
  'org.springframework.transaction.annotation': 'Transactional',
  'org.springframework.ui': 'Model',
  'org.springframework.web.bind.annotation':
    'RestController RequestMapping GetMapping PostMapping PathVariable RequestParam RequestBody',
};

/** Puts each Java file of a case in the package `app`, with the imports that it needs. */
export function inApplication(text) {
  return `--- A.java ${text}`
    .split(/(?=--- )/)
    .map((part) => {
      const [, path, code] = /^--- (\S+)(.*)$/s.exec(part);
      if (!path.endsWith('.java') || !code.trim() || path.includes('/')) return part;
      const imports = Object.entries(IMPORTS).flatMap(([name, classes]) =>
        classes.split(' ').flatMap((each) => (new RegExp(`\\b${each}\\b`).test(code) ? `import ${name}.${each};` : [])),
      );
      return `--- src/main/java/app/${path} package app; ${imports.join(' ')} ${code}`;
    })
    .join('');
}

export function application({ pure = {}, impure = {} }) {
  const convert = (texts) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, inApplication(text)]));
  return { pure: convert(pure), impure: convert(impure) };
}
