---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: apiresourceschemas.fleetgate.dev
spec:
  group: fleetgate.dev
  names:
    categories:
    - fleetgate
    kind: APIResourceSchema
    listKind: APIResourceSchemaList
    plural: apiresourceschemas
    singular: apiresourceschema
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .spec.group
      name: Group
      type: string
    - jsonPath: .spec.names.kind
      name: Kind
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: APIResourceSchema is an immutable snapshot of a CRD, for APIExports
          to name. "fleetgate snapshot" prints one.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: APIResourceSchemaSpec holds the parts of a CRD that describe
              its API.
            properties:
              group:
                description: Group is the resource's API group.
                maxLength: 253
                minLength: 1
                type: string
              names:
                description: Names are the resource's and the kind's names.
                properties:
                  categories:
                    description: |-
                      categories is a list of grouped resources this custom resource belongs to (e.g. 'all').
                      This is published in API discovery documents, and used by clients to support invocations like
                      `kubectl get all`.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  kind:
                    description: |-
                      kind is the serialized kind of the resource. It is normally CamelCase and singular.
                      Custom resource instances will use this value as the `kind` attribute in API calls.
                    type: string
                  listKind:
                    description: listKind is the serialized kind of the list for this
                      resource. Defaults to "`kind`List".
                    type: string
                  plural:
                    description: |-
                      plural is the plural name of the resource to serve.
                      The custom resources are served under `/apis/<group>/<version>/.../<plural>`.
                      Must match the name of the CustomResourceDefinition (in the form `<names.plural>.<group>`).
                      Must be all lowercase.
                    type: string
                  shortNames:
                    description: |-
                      shortNames are short names for the resource, exposed in API discovery documents,
                      and used by clients to support invocations like `kubectl get <shortname>`.
                      It must be all lowercase.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  singular:
                    description: singular is the singular name of the resource. It
                      must be all lowercase. Defaults to lowercased `kind`.
                    type: string
                required:
                - kind
                - plural
                type: object
              scope:
                description: Scope is Namespaced or Cluster.
                enum:
                - Namespaced
                - Cluster
                type: string
              versions:
                description: Versions are the resource's versions.
                items:
                  description: APIResourceVersion is one version of a resource.
                  properties:
                    additionalPrinterColumns:
                      description: AdditionalPrinterColumns are the columns of the
                        resource's table.
                      items:
                        description: CustomResourceColumnDefinition specifies a column
                          for server side printing.
                        properties:
                          description:
                            description: description is a human readable description
                              of this column.
                            type: string
                          format:
                            description: |-
                              format is an optional OpenAPI type definition for this column. The 'name' format is applied
                              to the primary identifier column to assist in clients identifying column is the resource name.
                              See https://github.com/OAI/OpenAPI-Specification/blob/master/versions/2.0.md#data-types for details.
                            type: string
                          jsonPath:
                            description: |-
                              jsonPath is a simple JSON path (i.e. with array notation) which is evaluated against
                              each custom resource to produce the value for this column.
                            type: string
                          name:
                            description: name is a human readable name for the column.
                            type: string
                          priority:
                            description: |-
                              priority is an integer defining the relative importance of this column compared to others. Lower
                              numbers are considered higher priority. Columns that may be omitted in limited space scenarios
                              should be given a priority greater than 0.
                            format: int32
                            type: integer
                          type:
                            description: |-
                              type is an OpenAPI type definition for this column.
                              See https://github.com/OAI/OpenAPI-Specification/blob/master/versions/2.0.md#data-types for details.
                            type: string
                        required:
                        - jsonPath
                        - name
                        - type
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: Name is the version's name, such as v1.
                      pattern: ^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$
                      type: string
                    schema:
                      description: Schema is what the CRD has in schema.openAPIV3Schema.
                      type: object
                      x-kubernetes-map-type: atomic
                      x-kubernetes-preserve-unknown-fields: true
                    selectableFields:
                      description: SelectableFields are what field selectors may name.
                      items:
                        description: SelectableField specifies the JSON path of a
                          field that may be used with field selectors.
                        properties:
                          jsonPath:
                            description: |-
                              jsonPath is a simple JSON path which is evaluated against each custom resource to produce a
                              field selector value.
                              Only JSON paths without the array notation are allowed.
                              Must point to a field of type string, boolean or integer. Types with enum values
                              and strings with formats are allowed.
                              If jsonPath refers to absent field in a resource, the jsonPath evaluates to an empty string.
                              Must not point to metdata fields.
                              Required.
                            type: string
                        required:
                        - jsonPath
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    served:
                      description: Served says whether workspaces serve this version.
                      type: boolean
                    storage:
                      description: Storage marks the one version that members store.
                      type: boolean
                    subresources:
                      description: Subresources are the version's status and scale
                        subresources.
                      properties:
                        scale:
                          description: scale indicates the custom resource should
                            serve a `/scale` subresource that returns an `autoscaling/v1`
                            Scale object.
                          properties:
                            labelSelectorPath:
                              description: |-
                                labelSelectorPath defines the JSON path inside of a custom resource that corresponds to Scale `status.selector`.
                                Only JSON paths without the array notation are allowed.
                                Must be a JSON Path under `.status` or `.spec`.
                                Must be set to work with HorizontalPodAutoscaler.
                                The field pointed by this JSON path must be a string field (not a complex selector struct)
                                which contains a serialized label selector in string form.
                                More info: https://kubernetes.io/docs/tasks/access-kubernetes-api/custom-resources/custom-resource-definitions#scale-subresource
                                If there is no value under the given path in the custom resource, the `status.selector` value in the `/scale`
                                subresource will default to the empty string.
                              type: string
                            specReplicasPath:
                              description: |-
                                specReplicasPath defines the JSON path inside of a custom resource that corresponds to Scale `spec.replicas`.
                                Only JSON paths without the array notation are allowed.
                                Must be a JSON Path under `.spec`.
                                If there is no value under the given path in the custom resource, the `/scale` subresource will return an error on GET.
                              type: string
                            statusReplicasPath:
                              description: |-
                                statusReplicasPath defines the JSON path inside of a custom resource that corresponds to Scale `status.replicas`.
                                Only JSON paths without the array notation are allowed.
                                Must be a JSON Path under `.status`.
                                If there is no value under the given path in the custom resource, the `status.replicas` value in the `/scale` subresource
                                will default to 0.
                              type: string
                          required:
                          - specReplicasPath
                          - statusReplicasPath
                          type: object
                        status:
                          description: |-
                            status indicates the custom resource should serve a `/status` subresource.
                            When enabled:
                            1. requests to the custom resource primary endpoint ignore changes to the `status` stanza of the object.
                            2. requests to the custom resource `/status` subresource ignore changes to anything other than the `status` stanza of the object.
                          type: object
                      type: object
                  required:
                  - name
                  - schema
                  - served
                  - storage
                  type: object
                maxItems: 32
                minItems: 1
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            required:
            - group
            - names
            - scope
            - versions
            type: object
            x-kubernetes-validations:
            - message: an APIResourceSchema is immutable; make one with another name
              rule: self == oldSelf
          status:
            description: APIResourceSchemaStatus says whether a schema is valid.
            properties:
              conditions:
                description: Conditions holds Ready, which is true if an API server
                  would accept the schema as a CRD.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
