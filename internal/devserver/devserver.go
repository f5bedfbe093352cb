// Package devserver runs the real Temporal server, on a SQLite file, and its UI inside this process.
//
// Neither has authentication, so both listen on loopback whatever the gateway does. Linking this
// package takes minutes on a cold cache: only cmd imports it.
package devserver

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/temporal"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"gopkg.in/natefinch/lumberjack.v2"
)

const (
	loopback    = "127.0.0.1"
	clusterName = "active"
	// logMegabytes is the size at which temporal.log is rotated. One older file is kept.
	logMegabytes = 10
	// Ports is how many the server takes from Config.Port up: one for gRPC and one for membership, for each of
	// four services.
	Ports = 8
)

// Config says where the server keeps its data and listens.
type Config struct {
	Dir              string
	Port, UIPort     int
	Namespace        string
	SearchAttributes map[string]enumspb.IndexedValueType
}

// Server is a running Temporal server and UI.
type Server struct {
	// Address is the gRPC address, and UIURL the UI's.
	Address, UIURL string

	temporal temporal.Server
	ui       *http.Server
	lock     io.Closer
	log      *lumberjack.Logger
}

// Start starts both. The server's errors go to temporal.log in the data folder.
func Start(c Config) (server *Server, err error) {
	if err := c.checkPorts(); err != nil {
		return nil, err
	}
	s := &Server{Address: address(c.Port), UIURL: "http://" + address(c.UIPort)}
	if s.lock, err = lockFolder(c.Dir); err != nil {
		return nil, err
	}
	if err := s.startTemporal(c); err != nil {
		return nil, errors.Join(fmt.Errorf("start the embedded Temporal server: %w", err), s.lock.Close())
	}
	if s.ui, err = startUI(c); err != nil {
		return nil, errors.Join(fmt.Errorf("start the Temporal UI: %w", err), s.temporal.Stop(), s.lock.Close())
	}
	return s, nil
}

// Stop stops both.
func (s *Server) Stop() error {
	return errors.Join(s.ui.Close(), s.temporal.Stop(), s.log.Close(), s.lock.Close())
}

func address(port int) string {
	return net.JoinHostPort(loopback, strconv.Itoa(port))
}

func (c Config) checkPorts() error {
	if c.UIPort >= c.Port && c.UIPort < c.Port+Ports {
		return fmt.Errorf("--temporal-ui-port %d is one of the %d ports that start at --temporal-port %d",
			c.UIPort, Ports, c.Port)
	}
	for port := c.Port; port < c.Port+Ports; port++ {
		if err := tryPort(port); err != nil {
			return fmt.Errorf("port %d is busy or not allowed: move Temporal's %d ports with --temporal-port (%w)",
				port, Ports, err)
		}
	}
	if err := tryPort(c.UIPort); err != nil {
		return fmt.Errorf("port %d is busy or not allowed: move the Temporal UI with --temporal-ui-port (%w)", c.UIPort,
			err)
	}
	return nil
}

func tryPort(port int) error {
	listener, err := net.Listen("tcp", address(port))
	if err != nil {
		return err
	}
	return listener.Close()
}

func (s *Server) startTemporal(c Config) error {
	database, err := prepareDatabase(c)
	if err != nil {
		return err
	}
	s.log = &lumberjack.Logger{Filename: filepath.Join(c.Dir, "temporal.log"), MaxSize: logMegabytes, MaxBackups: 1}
	// This opens it, so that a folder which cannot be written fails now.
	if _, err := s.log.Write(nil); err != nil {
		return err
	}
	errorsOnly := zapcore.NewCore(zapcore.NewJSONEncoder(log.DefaultZapEncoderConfig), zapcore.AddSync(s.log),
		zap.ErrorLevel)
	s.temporal, err = temporal.NewServer(
		temporal.WithConfig(serverConfig(c.Port, database)),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithLogger(log.NewZapLogger(zap.New(errorsOnly))),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()),
		temporal.WithClaimMapper(func(*config.Config) authorization.ClaimMapper {
			return authorization.NewNoopClaimMapper()
		}),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithDynamicConfigClient(tuning()),
	)
	if err != nil {
		return err
	}
	return s.temporal.Start()
}

// tuning suits the server to one small machine.
func tuning() dynamicconfig.StaticClient {
	return dynamicconfig.StaticClient{
		// The default adds 50 ms to each task.
		dynamicconfig.TransferProcessorMaxPollRPS.Key(): 1000,
		// A deleted job's history goes only after the next of these, which by default is up to 30 s away.
		dynamicconfig.TransferProcessorUpdateAckInterval.Key(): 2 * time.Second,
		// With the default of one, a second query of a busy run is refused and backs off.
		dynamicconfig.MaxBufferedQueryCount.Key():    100,
		dynamicconfig.EnableServerVersionCheck.Key(): false,
		// Callers take turns in each task queue.
		dynamicconfig.MatchingEnableFairness.Key(): true,
		// Partitions spread a queue over machines. On one they only add a hop.
		dynamicconfig.MatchingNumTaskqueueReadPartitions.Key():  1,
		dynamicconfig.MatchingNumTaskqueueWritePartitions.Key(): 1,
		// The default keeps 128,000 runs in memory, closed ones too.
		dynamicconfig.HistoryCacheHostLevelMaxSize.Key(): 1200,
		// The default is 512 goroutines each, all queueing for one SQLite connection.
		dynamicconfig.TransferProcessorSchedulerWorkerCount.Key():   32,
		dynamicconfig.TimerProcessorSchedulerWorkerCount.Key():      16,
		dynamicconfig.VisibilityProcessorSchedulerWorkerCount.Key(): 4,
		dynamicconfig.ArchivalProcessorSchedulerWorkerCount.Key():   1,
	}
}

func serverConfig(port int, database *config.SQL) *config.Config {
	services := map[string]config.Service{}
	for i, name := range []string{"frontend", "history", "matching", "worker"} {
		services[name] = config.Service{
			RPC: config.RPC{GRPCPort: port + i, MembershipPort: port + Ports/2 + i, BindOnIP: loopback},
		}
	}
	return &config.Config{
		Global: config.Global{
			Membership: config.Membership{MaxJoinDuration: 30 * time.Second, BroadcastAddress: loopback},
		},
		Persistence: config.Persistence{
			DefaultStore: "sqlite", VisibilityStore: "sqlite", NumHistoryShards: 1,
			DataStores: map[string]config.DataStore{"sqlite": {SQL: database}},
		},
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10, MasterClusterName: clusterName, CurrentClusterName: clusterName,
			ClusterInformation: map[string]cluster.ClusterInformation{
				clusterName: {Enabled: true, InitialFailoverVersion: 1, RPCAddress: address(port)},
			},
		},
		DCRedirectionPolicy: config.DCRedirectionPolicy{Policy: "noop"},
		Services:            services,
		PublicClient:        config.PublicClient{HostPort: address(port)},
	}
}
